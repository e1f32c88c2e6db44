"""The promise desk: did this senator act as promised?"""
