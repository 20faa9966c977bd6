/* Stands for the header that hgum writes for each model, so that the linter can read hgum_model.cpp. */
