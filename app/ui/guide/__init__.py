"""The vote guide in the window: reading, correcting and sharing its entries."""
