"""The questions that Grognard answers. The `grognard` package exports the public ones."""
