"""From files to stored games."""
