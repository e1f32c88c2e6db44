"""Citations mode: does each entry of a reference list describe a real work, and describe it rightly?"""
