"""The vote guide: what each voted text does, in plain words. It holds no verdict, senator or party."""
