trainyard_library(auto WITHOUT "(no_)?boosting.cpp" PRECOMPILED torch LINK trainyard_evaluation trainyard_training)
trainyard_optional_source(trainyard_auto boosting.cpp Workers::LightGBM)
