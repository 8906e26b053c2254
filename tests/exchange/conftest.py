from support.quick_messages import stand_in_picture, whole_messages  # noqa: F401
