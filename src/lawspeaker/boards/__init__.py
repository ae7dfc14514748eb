"""The shapes of boards, and their drawing."""
