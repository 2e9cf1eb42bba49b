#pragma once

#include "tuning/dimension_editor.h"

namespace trainyard {

// The inspector's form for a step's `tune`. It stores nothing: it asks for changes through edited(), and
// shows what present() gives it.
class TuneForm : public QWidget {
    Q_OBJECT

public:
    // For a type that canBeTuned().
    explicit TuneForm(const StepType& type);

    static bool concerns(const std::string& field) { return field == "tune" || field.starts_with("tune."); }

    // `problems` are the step's; it shows those that concern it.
    void present(const YamlNode& tune, const Problems& problems);
    // Applies what is being typed.
    void commit();

signals:
    // `path` leads from the step, so it starts with "tune". Null removes the value.
    void edited(const trainyard::Strings& path, const trainyard::YamlNode& value);

private:
    QWidget* makeAdder();
    void makeSettings();
    void matchEditors(const Strings& names);
    void add(const std::string& name);

    const StepType& m_type;
    std::vector<std::pair<std::string, DimensionEditor*>> m_editors;
    std::map<std::string, TuneField*> m_fields;
    QVBoxLayout* m_list = new QVBoxLayout;
    QWidget* m_settings = new QWidget;
    QWidget* m_adder = nullptr;
    QLabel* m_hint = makeParagraph(
        tr("Add a parameter to try many values of it. The best trial's outputs flow on."), "help");
    QLabel* m_problems = makeParagraph({}, "error");
};

} // namespace trainyard
