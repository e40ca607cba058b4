"""A game's charts, drawn in characters. Each fills the room that it is given, and none depends on colour."""
