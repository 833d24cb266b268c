"""The ranking engine. It knows no database and no HTTP."""
