"""What a feed with passes adds: who finds whom, and credit for choice and execution."""
