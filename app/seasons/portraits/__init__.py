"""What pages ask a season about its portraits, and who may see an uploaded one."""
