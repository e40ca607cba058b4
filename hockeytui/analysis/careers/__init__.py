"""Careers: a skater's or a goalie's seasons, the parts of his value, and what comes next."""
