"""Two skaters together, and whom they meet."""
