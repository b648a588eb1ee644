"""All that snowrv publishes, and how each piece is made."""
