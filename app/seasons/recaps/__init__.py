"""What pages ask a season about its recaps, and who may see the pictures in them."""
