"""From what people type to validated scenarios."""
