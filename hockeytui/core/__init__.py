"""What every subject shares: the library of seasons, filters, declarations, names and selection."""
