#pragma once

#include "kit/controls.h"

#include <QLineEdit>

#include <set>

namespace trainyard {

// A column of fields, of which only the common ones are in sight. The others are in sections that fold, and a
// search finds them all. Sections stay open from one form to the next.
class FoldedForm : public QWidget {
    Q_OBJECT

public:
    FoldedForm();

    // It is always shown.
    void addHeading(QWidget* heading);
    void addSearch();
    // What is added from here on goes into this section. `key` is the same in any language.
    void addSection(const std::string& key, const QString& title);
    // The search looks in `words`.
    void addField(QWidget* field, const QString& words);
    bool isAddingFolded() const;
    // A field that has a value or a problem is shown even in a folded section.
    void setNotable(const QWidget* field, bool isNotable);
    // Opens its section if it is out of sight.
    void reveal(const QWidget* field);
    // It is folded when it is shown.
    void setVisible(bool visible) override;

private:
    struct Field {
        QWidget* widget = nullptr;
        QString words;
        bool isNotable = false;
    };
    struct Section {
        std::string key; // empty for the common fields
        QToolButton* header = nullptr;
        std::vector<Field> fields;
    };

    static std::set<std::string>& openSections();
    void append(QWidget* widget);
    void fold();

    QVBoxLayout* m_layout = new QVBoxLayout(this);
    QLineEdit* m_search = makeSearchField(tr("Search the fields"));
    QLabel* m_noMatch = makeLabel(tr("No field matches"), "muted");
    std::vector<Section> m_sections{1};
};

} // namespace trainyard
