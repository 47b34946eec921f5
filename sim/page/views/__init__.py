"""The script's views and their style sheets. They show a state and report what is pressed."""
