"""The model that agents see: the account's own, behind a loopback port."""
