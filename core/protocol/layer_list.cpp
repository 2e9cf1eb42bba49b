#include "protocol/layer_list.h"

#include "base/error.h"

#include <map>

namespace trainyard {
namespace {

using enum Layer::Kind;

struct Form {
    Layer::Kind kind;
    std::string_view example;
};

bool readCount(std::string_view text, std::int64_t& count)
{
    constexpr std::int64_t kLargest = 1'000'000;
    count = parseInteger(text).value_or(0);
    return count > 0 && count <= kLargest;
}

// `words` follow the layer's name.
bool readSettings(Layer& layer, const Strings& words)
{
    if (layer.kind == Dropout) {
        layer.share = words.size() == 1 ? parseNumber(words[0]).value_or(-1) : -1;
        return layer.share >= 0 && layer.share < 1;
    }
    if (layer.kind == MaxPool)
        return words.size() <= 1 && readCount(words.empty() ? "2" : words[0], layer.size);
    if (layer.kind != Dense && layer.kind != Conv && layer.kind != Residual)
        return words.empty();

    bool sound = !words.empty() && readCount(words[0], layer.size);
    for (std::size_t i = 1; sound && i < words.size(); ++i) {
        const Strings setting = split(words[i], '=');
        if (setting.size() == 2 && setting[0] == "kernel" && layer.kind == Conv)
            sound = readCount(setting[1], layer.kernel);
        else
            sound = setting.size() == 2 && setting[0] == "stride" && layer.kind != Dense &&
                    readCount(setting[1], layer.stride);
    }
    return sound;
}

} // namespace

Layer Layer::parse(std::string_view text)
{
    static const std::map<std::string, Form> forms = {{"dense", {Dense, "dense 128"}},
                                                      {"conv", {Conv, "conv 32 kernel=3 stride=1"}},
                                                      {"residual", {Residual, "residual 64 stride=1"}},
                                                      {"batch_norm", {BatchNorm, "batch_norm"}},
                                                      {"relu", {Relu, "relu"}},
                                                      {"gelu", {Gelu, "gelu"}},
                                                      {"max_pool", {MaxPool, "max_pool 2"}},
                                                      {"global_pool", {GlobalPool, "global_pool"}},
                                                      {"dropout", {Dropout, "dropout 0.25"}}};

    Strings words = split(lowered(text), ' ');
    std::erase(words, "");
    const std::string name = words.empty() ? "" : words[0];
    const auto form = forms.find(name);
    if (form == forms.end())
        throw badInput(phrase("There is no layer '%1'.%2", name, suggestion(name, keysOf(forms))));
    Layer layer{form->second.kind};
    if (!readSettings(layer, {words.begin() + 1, words.end()}))
        throw badInput(phrase("Write the layer '%1' like '%2'.", text, form->second.example));
    return layer;
}

bool Layer::needsImages() const
{
    return kind == Conv || kind == Residual || kind == MaxPool || kind == GlobalPool;
}

} // namespace trainyard
