"""Workers in processes of their own, reached through Procrastinate. It needs PostgreSQL."""
