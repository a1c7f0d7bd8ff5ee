"""Java and C++, confined by bubblewrap on Linux."""
