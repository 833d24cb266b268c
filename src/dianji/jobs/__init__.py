"""Background work as its user sees it: listed, tried again and cancelled."""
