"""Files that the flows copy or fill in."""
