"""The Python side of the Trainyard workers."""
