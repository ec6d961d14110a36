"""What runs inside each of the shop's processes."""
