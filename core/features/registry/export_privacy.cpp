#include "features/registry/export_privacy.h"

#include "pipeline/litter.h"
#include "protocol/secrets.h"

namespace trainyard {
namespace {

void addNamedSecrets(std::string_view name, const Json& value, Strings& found)
{
    if (value.is_object()) {
        // Vertex AI and Kubernetes write a variable as {name, value}. Under `secrets` are only names.
        for (const auto& [key, inner] : value.items()) {
            if (key != "secrets")
                addNamedSecrets(key == "value" ? plainText(member(value, "name")) : key, inner, found);
        }
    } else if (value.is_array()) {
        std::string before;
        for (const auto& word : value) {
            const std::string text = word.is_string() ? plainText(word) : "";
            if (const auto equals = text.find('='); equals != std::string::npos)
                addNamedSecrets(text.substr(0, equals), text.substr(equals + 1), found);
            addNamedSecrets(before.starts_with('-') && !text.starts_with('-') ? before : "", word, found);
            before = text;
        }
    } else if (const std::string text = plainText(value);
               value.is_string() && !text.starts_with("${{") && maskedByName(name, text) != text) {
        found.push_back(text);
    }
}

} // namespace

bool isCredentialFile(const fs::path& name, const fs::path& content, const Strings& secrets)
{
    constexpr std::size_t kBytesSearched = 1'000'000;
    if (std::ranges::any_of(name, holdsSecrets))
        return true;
    const std::string text = readRange(content, 0, kBytesSearched);
    const auto holds = [&](const std::string& secret) { return text.find(secret) != std::string::npos; };
    return holds("PRIVATE KEY-----") || std::ranges::any_of(secrets, holds);
}

bool isDataFile(const fs::path& name)
{
    static const Strings endings =
        split("csv tsv parquet arrow feather orc avro jsonl ndjson xls xlsx ods sqlite sqlite3 db duckdb npy "
              "npz h5 "
              "hdf5 mat pkl pickle arff libsvm tfrecord tfrecords sav dta rds zip tar tgz gz bz2 xz zst "
              "jpg jpeg png tif tiff dcm nii wav flac mp3 mp4",
              ' ');
    const auto isDataFolder = [](const fs::path& part) {
        return contains(Strings{"data", "dataset", "datasets"}, lowered(part.native()));
    };
    const std::string ending = replaced(lowered(name.extension().native()), ".", "");
    // Such a folder may also be a package of code.
    return contains(endings, ending) ||
           (contains(Strings{"json", "txt", "xml", "dat", "data", "bin", ""}, ending) &&
            std::ranges::any_of(name.parent_path(), isDataFolder));
}

Strings secretsNamedIn(const Json& settings)
{
    Strings found;
    addNamedSecrets({}, settings, found);
    return found;
}

} // namespace trainyard
