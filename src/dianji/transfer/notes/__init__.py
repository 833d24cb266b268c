"""Pages in and out: Markdown folders, Obsidian vaults, and the account's export."""
