"""The log desk: did the job really get done?"""
