#include "model_format/endpoint_contract.h"

#include "model_format/categories.h"
#include "protocol/worker_job.h"

namespace trainyard {
namespace {

// A category can be any value, but a number cannot be made of a word or a date.
bool canRead(const Feature& feature, const std::string& sent)
{
    const bool sentTime = sent == "date" || sent == "timestamp";
    return feature.type == sent || (feature.isText() && !sentTime) ||
           (sent != "text" && !feature.categorical && feature.isTime() == sentTime);
}

} // namespace

Contract Contract::of(const ModelManifest& manifest)
{
    Contract contract{.target = manifest.target.name, .classes = manifest.target.classes};
    for (const auto& feature : manifest.features)
        contract.fields.push_back({feature.name, feature.type, feature.required});
    if (const auto& image = manifest.image) {
        contract.fields.push_back({image->name, "image", true});
        contract.image = {image->shape.height, image->shape.width, image->shape.channels};
    }
    return contract;
}

const Contract::Field* Contract::find(std::string_view name) const
{
    auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end())
        found =
            std::ranges::find(fields, lowered(name), [](const Field& field) { return lowered(field.name); });
    return found == fields.end() ? nullptr : &*found;
}

std::string Contract::breach(const ModelManifest& manifest) const
{
    const Contract own = of(manifest);
    if (own.image != image)
        return own.image.empty() || image.empty() ? "one takes images, and the other the fields of a table"
                                                  : "it takes images of another size";
    if (!own.target.empty() && !target.empty() && lowered(own.target) != lowered(target))
        return phrase("it predicts '%1', not '%2'", own.target, target);
    if (!areSameClasses(classes, own.classes)) {
        const auto listed = [](const Strings& names) {
            return names.empty() ? "a number" : shortened(join(names), 200);
        };
        return phrase("it answers %1, not %2", listed(own.classes), listed(classes));
    }
    bool sharesAField = !image.empty();
    for (const auto& feature : manifest.features) {
        const Field* field = find(feature.name);
        // A model of manifest 2 requires nothing, but is lost without a value that training always had.
        if (!field && (feature.required || (feature.exact && !feature.flagsMissing)))
            return phrase("it needs the field '%1', which callers do not send", feature.name);
        if (field && !canRead(feature, field->type))
            return phrase("it takes '%1' as %2, and callers send %3", feature.name, feature.type,
                          field->type);
        sharesAField = sharesAField || field;
    }
    return sharesAField ? "" : "it takes none of the fields that callers send";
}

std::string contractBreach(const Json& contract, const fs::path& model)
{
    const auto files = contract.is_null() ? std::nullopt : findModelFiles(model);
    return !files || !files->described ? "" : contract.get<Contract>().breach(ModelManifest::read(model));
}

} // namespace trainyard
