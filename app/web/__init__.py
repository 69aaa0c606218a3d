"""What all routes share: who is asking, templates, static files, guards and error pages."""
