#pragma once

#include <map>
#include <string>

namespace trainyard {

// Maps the short names that a step may give as its `image` to full image names.
inline const std::map<std::string, std::string>& readyMadeImages()
{
    static const std::map<std::string, std::string> images = {
        {"pytorch", "pytorch/pytorch:2.8.0-cuda12.8-cudnn9-runtime"},
        {"tensorflow", "tensorflow/tensorflow:2.18.0-gpu"},
        {"scikit-learn", "jupyter/scipy-notebook:python-3.11"},
        {"xgboost", "rapidsai/base:24.12-cuda12.5-py3.12"}};
    return images;
}

} // namespace trainyard
