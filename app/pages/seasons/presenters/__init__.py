"""What a season's page says and offers to each viewer. Its templates only lay that out."""
