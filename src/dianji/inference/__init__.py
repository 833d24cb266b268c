"""Local models: fetching, converting and running them. It knows no database and no HTTP."""
