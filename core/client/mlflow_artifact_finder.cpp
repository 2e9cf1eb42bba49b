#include "client/mlflow_artifact_finder.h"

#include "contract/mlflow_imports.h"

#include <QByteArray>

#include <span>

namespace trainyard {

MlflowArtifactFinder::MlflowArtifactFinder(const fs::path& store) : m_home(store.parent_path())
{
    std::error_code error;
    const fs::path& home = m_home;
    for (const auto& base : {store, home, home / "mlruns", home / "mlartifacts", home / "artifacts",
                             home.parent_path() / "mlartifacts", store / "mlartifacts"}) {
        if (fs::is_directory(base, error))
            m_bases.push_back(base);
    }
}

bool MlflowArtifactFinder::isRemote(const std::string& location)
{
    const auto colon = location.find(":/");
    // One letter is a drive.
    return colon != std::string::npos && colon > 1 && location.find('/') > colon &&
           !contains(Strings{"file", "mlflow-artifacts"}, location.substr(0, colon));
}

Strings MlflowArtifactFinder::segmentsOf(const std::string& location)
{
    std::string path = location;
    if (const auto colon = path.find(':'); colon != std::string::npos && colon > 1 && path.find('/') > colon)
        path =
            QByteArray::fromPercentEncoding(QByteArray::fromStdString(path.substr(colon + 1))).toStdString();
    Strings segments = split(replaced(path, "\\", "/"), '/');
    std::erase_if(segments, [](const std::string& segment) { return segment.empty() || segment == "."; });
    return segments;
}

std::vector<fs::path> MlflowArtifactFinder::placesOf(const Strings& segments, std::size_t leastKept) const
{
    std::vector<fs::path> places;
    const auto consider = [&](fs::path place, std::size_t dropped) {
        for (const auto& segment : std::span(segments).subspan(dropped))
            place /= segment;
        if (std::error_code error; fs::exists(place, error) && !contains(places, place))
            places.push_back(std::move(place));
    };
    for (std::size_t dropped = 0; dropped + leastKept <= segments.size(); ++dropped) {
        for (const auto& base : m_bases)
            consider(base, dropped);
    }
    consider("/", 0);
    return places;
}

fs::path MlflowArtifactFinder::find(const std::string& location, const std::string& owner)
{
    const Strings segments = segmentsOf(location);
    const auto own = std::ranges::find(segments, owner);
    if (own == segments.end() || own + 1 == segments.end() || own[1] != "artifacts" ||
        !(api::isMlflowRunId(owner) || owner.starts_with("m-")) ||
        contains(Strings(own, segments.end()), ".."))
        return {};
    const auto [known, isNew] = m_places.try_emplace({segments.begin(), own});
    if (isNew)
        known->second = placesOf(known->first, 0);
    const std::string rest = join({own, segments.end()}, "/");
    // A store has an empty folder for a run whose artifacts went elsewhere.
    fs::path empty;
    for (const auto& place : known->second) {
        std::error_code error;
        fs::path candidate = place / rest;
        const bool isEmpty = fs::is_empty(candidate, error);
        if (!error && (!isEmpty || !fs::is_directory(candidate, error)))
            return candidate;
        if (!error)
            empty = std::move(candidate);
    }
    return isRemote(location) ? fs::path() : empty;
}

std::string MlflowArtifactFinder::missingRootOf(const std::string& location, const std::string& owner) const
{
    const Strings segments = segmentsOf(location);
    const auto known = m_places.find({segments.begin(), std::ranges::find(segments, owner)});
    const auto isBelowABase = [this](const fs::path& place) { return !contains(m_bases, place); };
    if (("/" + join(segments, "/")).starts_with((m_home / "").native()) && !isRemote(location))
        return {};
    if (known != m_places.end() && std::ranges::any_of(known->second, isBelowABase))
        return {};
    return location.substr(0, location.find(owner));
}

fs::path MlflowArtifactFinder::findModel(const std::string& location) const
{
    // A short ending, such as "model", might be another model's too.
    const Strings segments = segmentsOf(location);
    std::vector<fs::path> places = placesOf(segments, std::min<std::size_t>(2, segments.size()));
    const auto original = std::ranges::find(places, fs::path("/" + join(segments, "/")));
    if (original != places.end())
        std::rotate(places.begin(), original, original + 1);
    std::error_code error;
    const auto found = std::ranges::find_if(
        places, [&](const fs::path& place) { return fs::is_regular_file(place / "MLmodel", error); });
    return found == places.end() || isRemote(location) ? fs::path() : *found;
}

Listing listArtifacts(const fs::path& root, Strings& faults)
{
    const auto isLeftOut = [&](const fs::path& path) {
        std::error_code error;
        const fs::file_status status = fs::symlink_status(path, error);
        const bool isPlain = fs::is_regular_file(status) || fs::is_directory(status);
        if (!isPlain)
            faults.push_back(phrase("%1 is not a plain file, and is left out", path));
        return !isPlain;
    };
    try {
        return root.empty() ? Listing() : listTree(root, isLeftOut);
    } catch (const Error& error) {
        faults.emplace_back(error.what());
        return {};
    }
}

} // namespace trainyard
