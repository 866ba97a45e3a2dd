"""The grid, and who stands where on it."""
