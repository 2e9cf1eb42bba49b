trainyard_library(base WITHOUT content PRECOMPILED standard)
