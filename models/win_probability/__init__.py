"""The chance of winning as a game goes on."""
