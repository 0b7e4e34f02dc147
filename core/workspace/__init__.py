"""What users store: its contents, JSON, folders, history and `.homeworth` file."""
