#include "workers/runtimes/frameworks/model_requirements.h"

#include "workers/python/own_python.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

namespace trainyard {
namespace {

// Modules are named where they are first used, so the start of a large pickle has them.
std::string startOfPickle(const fs::path& file)
{
    constexpr std::int64_t kMostBytes = std::int64_t{256} << 20U;
    std::string bytes = readRange(file, 0, kMostBytes);
    if (bytes.starts_with('\x80'))
        return bytes;
    const auto codec = arrow::util::Codec::Create(arrow::Compression::GZIP).ValueOrDie();
    const auto stream =
        arrow::io::CompressedInputStream::Make(codec.get(), *arrow::io::ReadableFile::Open(file));
    const auto plain = (*stream)->Read(kMostBytes);
    return plain.ok() ? (*plain)->ToString() : bytes;
}

// scikit-learn writes its version into each estimator, a few bytes after this name.
std::string sklearnPinIn(const std::string& pickle)
{
    const auto name = pickle.find("_sklearn_version");
    const auto dot = pickle.find('.', name);
    if (name == std::string::npos || dot == std::string::npos)
        return {};
    const auto end = pickle.find_first_not_of("0123456789.", dot);
    const bool isPost = pickle.compare(std::min(end, pickle.size()), 4, "post") == 0;
    return "==" + pickle.substr(dot - 1, end - dot + (isPost ? 6 : 1));
}

PythonRequirements requirementsOfPickle(const fs::path& file)
{
    const std::string pickle = startOfPickle(file);
    PythonRequirements wanted{{"scikit-learn" + sklearnPinIn(pickle), "pandas", "cloudpickle"}};
    for (const auto& [module, package] : {std::pair("numpy.core.", "numpy<2"),
                                          {"numpy._core.", "numpy>=2"},
                                          {"xgboost.", "xgboost-cpu"},
                                          {"lightgbm.", "lightgbm"},
                                          {"catboost.", "catboost"},
                                          {"imblearn.", "imbalanced-learn"},
                                          {"category_encoders.", "category-encoders"},
                                          {"feature_engine.", "feature-engine"},
                                          {"pyarrow.", "pyarrow"}}) {
        if (pickle.find(module) != std::string::npos)
            wanted.lines.emplace_back(package);
    }
    return wanted;
}

// MLflow writes a line such as "python_version: 3.12.4".
std::string pythonOfMlflow(const fs::path& folder)
{
    for (const auto& line : split(readRange(folder / "MLmodel", 0, std::size_t{1} << 20U), '\n')) {
        if (const Strings parts = split(replaced(line, "python_version: ", "."), '.');
            parts.size() == 4 && trimmed(parts[0]).empty())
            return phrase("%1.%2", parts[1], parts[2]);
    }
    return {};
}

} // namespace

std::string lockOfModel(const ModelFiles& files, const Environment& caller)
{
    const fs::path folder = fs::is_directory(files.path) ? files.path : files.path.parent_path();
    // A model that is one file has no folder of its own.
    const bool hasFolder = fs::is_directory(files.root);
    if (std::string lock = hasFolder ? readRange(files.root / kLockFile, 0, std::string::npos) : "";
        lock.starts_with(kLockHeading))
        return lock;
    if (!hasFolder || !fs::exists(folder / "requirements.txt"))
        return lockRequirements(
            files.pretrained ? ownRequirements("recipes") : requirementsOfPickle(files.path), caller);
    PythonRequirements wanted = PythonRequirements::read(folder / "requirements.txt");
    wanted.lines.emplace_back("numpy");
    wanted.python = pythonOfMlflow(folder);
    wanted.anyPython = true;
    return lockRequirements(wanted, caller);
}

} // namespace trainyard
