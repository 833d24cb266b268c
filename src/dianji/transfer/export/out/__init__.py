"""From the database to the records of an export, while chats and erasures go on."""
