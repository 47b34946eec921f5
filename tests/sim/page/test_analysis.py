import pytest


def test_analysis_labels_each_empty_cell(visit):
    visitor = visit("#board=xx./..o/.o.")
    visitor.type("a")
    assert visitor.labels[2:4] == ["Empty, cell 3, win in 1 move", "Empty, cell 4, win in 3 moves"]
    visitor = visit("#board=o../.../...")
    visitor.type("a")
    assert visitor.cell(5).inner_text().split() == ["5", "draw", "in", "8", "moves"]
    assert sum("loss in 6 moves" in label for label in visitor.labels) == 7


def test_a_position_set_up_by_hand_is_shared_in_the_address(visit):
    visitor = visit()
    visitor.button("Set up").click()
    visitor.type(1, 2)
    assert visitor.text("detail").startswith("Not playable: 2 X and 0 O")
    assert visitor.button("Play from here").is_disabled()
    visitor.type(2, 3, 3, 3, "n")
    visitor.choose("O to move")
    visitor.button("Play from here").click()
    address = visitor.page.evaluate("location.hash")
    assert address == "#board=xo./.../...&turn=o"

    friend = visit(address)
    assert (friend.marks, friend.text("detail")) == ("XO.......", "You are O.")


def test_cancelling_a_set_up_goes_back_to_the_game(visit):
    visitor = visit()
    visitor.page.keyboard.press("1")
    visitor.button("Set up").click()
    visitor.button("Clear").click()
    visitor.wait_for_reply()
    assert visitor.marks == "........."
    visitor.button("Cancel").click()
    visitor.wait_for_reply()
    assert visitor.marks == "X...O...."


def test_share_copies_the_address(visit):
    visitor = visit(permissions=["clipboard-read", "clipboard-write"])
    visitor.type(1)
    visitor.button("Share").click()
    copied = visitor.page.evaluate("navigator.clipboard.readText()")
    assert copied == visitor.page.url
    assert copied.endswith("#board=x../.o./...&turn=x")


def follow(visitor, address):
    visitor.page.evaluate(
        """address => new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = address;
        })""",
        address,
    )


def test_addresses_as_people_type_them(visit):
    visitor = visit()
    for address in ("board=XO-------", "turn=x&board=xo_%2F___%2F___", "board=xo. ... ..."):
        follow(visitor, address)
        assert (visitor.marks, visitor.text("notice")) == ("XO.......", "")


def test_a_bad_address_gives_its_cause_and_an_empty_board(visit):
    causes = {
        "hello": "should end like",
        "board=xo": "9 cells, and it has 2",
        "board=xx.......": "2 X and 0 O",
        "board=xxxoo....": "X already has three in a row",
        "board=xoxxoooxx": "full",
        "board=x........&turn=x": "it is not X",
        "board=.........&turn=me": "neither x nor o",
        "board=%E0%A4%A": "is not x, o or a dot",
    }
    visitor = visit()
    for address, cause in causes.items():
        follow(visitor, "board=xo.......")
        follow(visitor, address)
        assert cause in visitor.text("notice")
        assert visitor.marks == "........."
    visitor.type(1)
    assert (visitor.marks, visitor.text("notice")) == ("X...O....", "")


@pytest.mark.parametrize("field", ["board=", "board=.........&turn=", ""])
def test_an_address_is_never_markup(visit, field):
    visitor = visit(f"#{field}<b id=intruder>x</b>")
    assert "no playable position" in visitor.text("notice")
    assert visitor.page.locator("#notice *, b").count() == 0
