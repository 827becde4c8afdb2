"""What a table holds, and what its history keeps."""
