#include "workers/export/spellings.h"

#include "model_format/special_words.h"
#include "model_format/words.h"

#include <span>

namespace trainyard {
namespace {

// Texts that may mean something for the feature. The codec decides whether they do.
Strings candidatesFor(const Feature& feature)
{
    Strings texts{""};
    for (const auto words : std::initializer_list<std::span<const std::string_view>>{
             kMissingWords, kPlaceholders, kTrueWords, kFalseWords})
        texts.insert(texts.end(), words.begin(), words.end());
    std::ranges::copy(feature.notation.missing.value_or(Strings()), std::back_inserter(texts));
    for (const auto& category : feature.categories) {
        const std::string_view name = unpadded(category);
        texts.insert(texts.end(), {lowered(name), caseFolded(name)});
        // As programs print a code that they have read as a number.
        if (const auto whole = parseInteger(name))
            texts.insert(texts.end(), {toText(*whole), toText(*whole) + ".0"});
    }
    return texts;
}

// The feature as it is to a text that matches no category in its letter case.
Feature withoutLetterCase(Feature feature)
{
    feature.others.clear();
    if (feature.exact && feature.type == "text")
        feature.categories.clear();
    for (auto& name : feature.categories)
        name = caseFolded(unpadded(name));
    return feature;
}

} // namespace

Spellings::Spellings(const Feature& feature)
{
    const ValueCodec codec(feature);
    for (const Strings& texts : {feature.categories, feature.others, Strings{""}}) {
        for (const auto& text : texts)
            asWritten[text] = meaningOfInput(codec, text);
    }
    // With padding that training is unlikely to have seen, so that no text matches as written.
    const auto padded = [](const std::string& text) { return "\r\t" + text; };
    for (const auto& category : feature.categories) {
        const std::string name(unpadded(category));
        withoutPadding[name] = meaningOfInput(codec, padded(name));
    }
    const ValueCodec caseless(withoutLetterCase(feature));
    for (const auto& text : candidatesFor(feature)) {
        if (const double meaning = meaningOfInput(caseless, padded(text)); meaning != kUnseen)
            inLowerCase[text] = meaning;
    }
}

double Spellings::meaningOf(const std::string& text) const
{
    std::string bare = text.substr(0, text.find_last_not_of(' ') + 1);
    bare.erase(0, bare.find_first_not_of(' '));
    for (const auto& [meanings, key] :
         {std::pair{&asWritten, text}, {&withoutPadding, bare}, {&inLowerCase, lowered(bare)}}) {
        if (const auto found = meanings->find(key); found != meanings->end())
            return found->second;
    }
    return kUnseen;
}

double meaningOfInput(const ValueCodec& codec, const std::string& text)
{
    try {
        return text.empty() ? codec.ofMissing() : codec.ofText(text);
    } catch (const Error&) {
        return kUnseen;
    }
}

std::vector<double> missingNumbersOf(const Feature& feature)
{
    std::vector<double> numbers;
    for (const auto& word : feature.notation.missing.value_or(Strings())) {
        // A date's number is not what was written.
        if (const auto number = parseNumber(word);
            number && !feature.isTime() && feature.notation.isMissingWord(numberText(*number)))
            numbers.push_back(*number);
    }
    return numbers;
}

} // namespace trainyard
