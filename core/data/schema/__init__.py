"""What each column means: its role, its conventions, and whether it may price a home."""
