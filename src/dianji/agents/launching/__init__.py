"""Which agents there are, and starting one locked down."""
