"""The one error that `flow` and `sim` raise when an outside tool is missing or fails."""


class ToolError(RuntimeError):
    """The message names the tool, the cause and, where there is one, the cure."""
