#include "features/endpoints/serving_box.h"
#include "workers/python/own_python.h"

using namespace trainyard;

// What an endpoint answers, against what Transformers and PEFT make of the same folder.
class LanguageConversionTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    Json m_expected;

    // Returns the largest difference in the log-probabilities of the five likeliest tokens.
    double errorAt(const Json& endpoint, const Json& expected) const
    {
        Json request = expected.at("request");
        const bool chat = request.contains("messages");
        // The answer's first token must be whole text, or llama.cpp says nothing about it.
        request.update({{"max_tokens", 1}, {"n_probs", 50}, {"logit_bias", {{4 + 256 + 40, 100}}}});
        const Json answer = callWith(m_box, endpoint,
                                     phrase("show(call(json.loads(%1), '/v1/%2completions')[1])",
                                            jsonText(jsonText(request)), chat ? "chat/" : ""));
        if (member(member(answer, "usage"), "prompt_tokens") != expected.at("tokens"))
            qFatal("Expected %s tokens: %s", jsonText(expected.at("tokens")).c_str(),
                   jsonText(answer).c_str());
        std::map<std::string, double> given;
        for (const auto& token : answer.at("/choices/0/logprobs/content/0/top_logprobs"_json_pointer))
            given[plainText(token.at("id"))] = token.at("logprob");
        double error = 0;
        for (const auto& token : expected.at("best").items())
            error = std::max(error, std::abs(given[token.key()] - token.value().get<double>()));
        return error;
    }

    std::string refusalOf(const std::string& folder)
    {
        m_box.json({"models", "register", "odd", m_box.path(folder)});
        return m_box.trainyard({"endpoints", "deploy", "odd", "odd@latest"}).err;
    }

private slots:
    void initTestCase()
    {
        const fs::path python =
            providePython(lockRequirements(ownRequirements("recipes"), m_box.environment), m_box.environment);
        m_expected = m_box
                         .execute(python / "bin/python",
                                  {sourceFolder() / "tests/features/endpoints/language_models.py"})
                         .json();
    }

    void itGivesTheSameTokensAndProbabilities_data()
    {
        QTest::addColumn<QString>("model");
        for (const auto& model : m_expected.items())
            QTest::newRow(model.key().c_str()) << QString::fromStdString(model.key());
    }

    void itGivesTheSameTokensAndProbabilities()
    {
        QFETCH(const QString, model);
        const std::string name = model.toStdString();
        m_box.json({"models", "register", name, m_box.path(name)});
        const double error =
            errorAt(deployed(m_box, {"exact", name + "@1", "--precision", "f32"}), m_expected.at(name));
        QVERIFY2(error < 0.02, numberText(error).c_str());
    }

    void lowerPrecisionsStayClose()
    {
        m_box.json({"models", "register", "qwen3", m_box.path("qwen3")});
        for (const auto& [precision, most] :
             {std::pair("f16", 0.02), {"bf16", 0.1}, {"q8_0", 0.2}, {"q4_0", 0.8}}) {
            const double error = errorAt(deployed(m_box, {"rounded", "qwen3@1", "--precision", precision}),
                                         m_expected.at("qwen3"));
            QVERIFY2(error < most, phrase("%1: %2", precision, error).c_str());
        }
    }

    void aModelIsConvertedOnceAndAGgufFileNever()
    {
        const std::string digest =
            m_box.json({"models", "register", "nemo", m_box.path("nemo")}).at("digest");
        const fs::path file =
            pythonCache(m_box.environment).parent_path() / "gguf" / (digest + ".f32.1.gguf");
        deployed(m_box, {"first", "nemo@1", "--precision", "f32"});
        deployed(m_box, {"second", "nemo@1", "--precision", "f32"});
        m_box.write("packed/nemo.gguf", readFile(file));
        m_box.json({"models", "register", "packed", m_box.path("packed/nemo.gguf")});
        QVERIFY(errorAt(deployed(m_box, {"packed", "packed@1"}), m_expected.at("nemo")) < 0.02);
        for (const char* endpoint : {"second", "packed"})
            CHECK_EQUAL(readFile(m_box.workspace / "endpoints" / endpoint / "replicas.log"),
                        "Loading the model.\n");
    }

    void whatCannotBeConvertedIsRefusedInOneSentence()
    {
        m_box.write("gemma/config.json",
                    R"({"architectures": ["Gemma2ForCausalLM"], "model_type": "gemma2"})");
        CHECK_CONTAINS(refusalOf("gemma"),
                       "Trainyard cannot convert the architecture 'gemma2', so register a .gguf file made by "
                       "llama.cpp's "
                       "convert_hf_to_gguf.py, or name a server such as vLLM with --command or --image.");
        m_box.replaceIn("lora/adapter_config.json", R"("use_dora": false)", R"("use_dora": true)");
        CHECK_CONTAINS(refusalOf("lora"), "cannot convert adapters with `use_dora`");
        m_box.write("rslora/adapter_model.safetensors", "cut");
        CHECK_CONTAINS(refusalOf("rslora"), "The model's files are damaged");
        m_box.write("cut.gguf", "GGUF");
        CHECK_CONTAINS(refusalOf("cut.gguf"), "cannot be served");
        CHECK_CONTAINS(m_box.trainyard({"endpoints", "show", "odd"}).err, "There is no endpoint");
    }
};

QTEST_GUILESS_MAIN(LanguageConversionTest)
#include "test_language_conversion.moc"
