"""The Broker page's figures."""
