if(TARGET Workers::DuckDB)
    trainyard_library(sql PRECOMPILED standard LINK trainyard_model_format Workers::DuckDB)
endif()
