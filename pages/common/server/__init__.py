"""What the web server does around every request."""
