"""Lines, pairs and special teams as a team really uses them."""
