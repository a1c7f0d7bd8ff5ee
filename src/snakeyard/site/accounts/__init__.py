"""Who is asking: guests, accounts and their sessions."""
