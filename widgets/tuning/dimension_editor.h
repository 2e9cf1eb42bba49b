#pragma once

#include "pipeline/tuning/search_space.h"
#include "tuning/tune_field.h"

namespace trainyard {

// A first range or list for a parameter, around its default. `option` is null for a command's flag.
YamlNode startingDimension(const Option* option);

// One entry of `space`: its type, and its range or its values.
class DimensionEditor : public QWidget {
    Q_OBJECT

public:
    // `edited` gets the whole entry, or null to remove it.
    DimensionEditor(const std::string& name, const Option* option,
                    std::function<void(const YamlNode&)> edited);

    void present(const YamlNode& written, bool inGrid, const QString& problems);
    void commit();

private:
    TuneField* addField(const Option& key, FieldForm form);
    YamlNode with(const std::string& key, const YamlNode& value) const;
    YamlNode retyped(const YamlNode& type) const;

    std::string m_name;
    const Option* m_option;
    std::function<void(const YamlNode&)> m_edited;
    YamlNode m_written; // always a map
    std::map<std::string, TuneField*> m_fields;
    QWidget* m_range = nullptr;
    QLabel* m_problems = makeParagraph({}, "error");
};

} // namespace trainyard
