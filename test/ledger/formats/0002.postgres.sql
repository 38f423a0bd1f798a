SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.accounts (
    id integer NOT NULL,
    source integer NOT NULL,
    digest text NOT NULL,
    queue text NOT NULL,
    granted_by text NOT NULL,
    namespace text NOT NULL,
    user_name text NOT NULL,
    flavor text NOT NULL,
    labels text NOT NULL,
    is_copy smallint NOT NULL,
    used_at bigint NOT NULL
);
CREATE SEQUENCE public.accounts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;
CREATE TABLE public.days (
    source integer NOT NULL,
    day integer NOT NULL,
    resource text NOT NULL,
    pieces bytea NOT NULL
);
CREATE TABLE public.evictions (
    job integer NOT NULL,
    source integer NOT NULL,
    at bigint NOT NULL,
    account integer NOT NULL,
    estimated smallint NOT NULL,
    reason text NOT NULL,
    cause text,
    by_uid text,
    by_queue text,
    lost text
);
CREATE TABLE public.forecasts (
    source integer NOT NULL,
    made_at bigint NOT NULL,
    earliest bigint NOT NULL,
    latest bigint NOT NULL,
    uid text NOT NULL,
    queue text NOT NULL,
    granted_by text NOT NULL,
    trial text NOT NULL
);
CREATE TABLE public.jobs (
    id integer NOT NULL,
    source integer NOT NULL,
    created_at bigint NOT NULL,
    finished_at bigint,
    deleted_at bigint,
    account integer NOT NULL,
    uid text NOT NULL,
    state text NOT NULL,
    details text NOT NULL,
    timeline text NOT NULL
);
CREATE SEQUENCE public.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;
CREATE TABLE public.periods (
    job integer NOT NULL,
    number integer NOT NULL,
    source integer NOT NULL,
    account integer NOT NULL,
    run_since bigint NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL,
    job_key bigint NOT NULL,
    wait integer,
    sole smallint NOT NULL,
    estimated smallint NOT NULL,
    amounts text NOT NULL
);
CREATE TABLE public.queue_quotas (
    source integer NOT NULL,
    queue text NOT NULL,
    since bigint NOT NULL,
    quota text NOT NULL
);
CREATE TABLE public.queue_samples (
    source integer NOT NULL,
    queue text NOT NULL,
    step integer NOT NULL,
    at bigint NOT NULL,
    peak_pending integer NOT NULL,
    peak_admitted integer NOT NULL,
    peak_use double precision,
    pending integer NOT NULL,
    admitted integer NOT NULL,
    quota_use double precision
);
CREATE TABLE public.queue_states (
    source integer NOT NULL,
    queue text NOT NULL,
    since bigint NOT NULL,
    state text NOT NULL
);
CREATE TABLE public.resources (
    source integer NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.sluice_migrations (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);
CREATE TABLE public.sluice_migrations_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.sources (
    id integer NOT NULL,
    cluster text NOT NULL,
    scheduler text NOT NULL,
    writer text NOT NULL,
    writer_until bigint NOT NULL,
    written double precision NOT NULL,
    manager smallint NOT NULL,
    generated_until bigint
);
CREATE SEQUENCE public.sources_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sources_id_seq OWNED BY public.sources.id;
CREATE TABLE public.watches (
    source integer NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL
);
ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
ALTER TABLE ONLY public.sources ALTER COLUMN id SET DEFAULT nextval('public.sources_id_seq'::regclass);
INSERT INTO public.accounts VALUES (1, 1, '3dG_vWJB7ZiLUtv-nRu1xG3q_eZUMYZr1ZJwJfOWfuk', 'alpha:a', 'a', 'alpha', 'ci', 'h100', '{"team":"vision"}', 0, 1806364800);
INSERT INTO public.accounts VALUES (2, 1, 'p8r058p70KeiBDDPS-QXth-3Gvxpjepff25ZE3RPMvo', 'bravo:b', 'b', 'bravo', '', 'a100', '{}', 0, 1806364800);
INSERT INTO public.days VALUES (1, 20905, 'cpu', '\x8b13800000000000002040681bd41ad503154300000000010000000100000000000000100e0000ffffffff03');
INSERT INTO public.days VALUES (1, 20905, 'nvidia.com/gpu', '\x1b4f000080aaaaaaea9f05e42e2017bd88dc0eaa007abbe8e17850bddcf570a30138180b2231490c70a78d1811a2175bc0faf3f4ade7630b34959106815232405d000000');
INSERT INTO public.days VALUES (1, 20905, '', '\x3b');
INSERT INTO public.days VALUES (1, 20904, 'cpu', '\x1b9f000080aaaaaaea9f44edaea017bd2ca020978bde05400f273ddcf4a8473b1ced703998ddec74970138180b2231490c70a78d6808c96abc70148c054b7f3bf52ddf952760a640e242f904849006c90b53260cd6fe9e428a905a3c4bd0060bb2a640ee2174c0dd1d');
INSERT INTO public.days VALUES (1, 20904, 'nvidia.com/gpu', '\x1bef000080aaaaaaea9f44f5aea017bd2ca020978b9e5501f470d2c34d8f7ad4c3d1ce07bb1ccd2e773bdc6c000ec682484c1203dc692306024a47a83458a5f86bc1d2bbeff4c4d78601982b40b1428a359021e50d824c670c8dc5198277c2a002f00eae2968068469e7e3558502fc02');
INSERT INTO public.days VALUES (1, 20904, '', '\x3b');
INSERT INTO public.days VALUES (1, 20903, '', '\x3b');
INSERT INTO public.evictions VALUES (1, 1, 1806109200, 1, 0, 'Preempted', 'reclamation within the cohort', 'urgent', 'b', '{"cpu":28800,"nvidia.com/gpu":7200}');
INSERT INTO public.jobs VALUES (1, 1, 1806105600, 1806195600, 1806195660, 1, 'victim', 'succeeded', '{"kind":"Workload","name":"job-victim","priority":0,"requests":{"cpu":8,"nvidia.com/gpu":2}}', '[["reserved",1806105600],["admitted",1806105600],["evicted",1806109200,"Preempted"],["reserved",1806188400],["admitted",1806188400],["finished",1806195600]]');
INSERT INTO public.jobs VALUES (2, 1, 1806109170, 1806112800, 1806112860, 2, 'urgent', 'succeeded', '{"kind":"Workload","name":"job-urgent","priority":0,"requests":{"cpu":32,"nvidia.com/gpu":8}}', '[["reserved",1806109200],["admitted",1806109200],["finished",1806112800]]');
INSERT INTO public.periods VALUES (1, 0, 1, 1, 1806105600, 1806105600, 1806109200, 1478797080987354, 0, 0, 0, '{"cpu":8,"nvidia.com/gpu":2}');
INSERT INTO public.periods VALUES (1, 1, 1, 1, 1806188400, 1806188400, 1806195600, 1478797080987354, 79200, 0, 0, '{"cpu":8,"nvidia.com/gpu":2}');
INSERT INTO public.periods VALUES (2, 0, 1, 2, 1806109200, 1806109200, 1806112800, 2481382627139532, 30, 1, 0, '{"cpu":32,"nvidia.com/gpu":8}');
INSERT INTO public.queue_quotas VALUES (1, 'a', 1806105600, '{"borrows":true,"parent":false,"nominal":[["h100","nvidia.com/gpu",1],["a100","nvidia.com/gpu",1]]}');
INSERT INTO public.queue_quotas VALUES (1, 'b', 1806105600, '{"borrows":true,"parent":false,"nominal":[["h100","nvidia.com/gpu",8],["a100","nvidia.com/gpu",8]]}');
INSERT INTO public.queue_samples VALUES (1, 'a', 60, 1806105600, 3, 2, 2, 0, 1, 1);
INSERT INTO public.queue_samples VALUES (1, 'a', 3600, 1806105600, 3, 2, 2, 0, 1, 1);
INSERT INTO public.queue_states VALUES (1, 'a', 1806105600, 'open');
INSERT INTO public.queue_states VALUES (1, 'b', 1806105600, 'open');
INSERT INTO public.resources VALUES (1, 'cpu');
INSERT INTO public.resources VALUES (1, 'nvidia.com/gpu');
INSERT INTO public.sluice_migrations VALUES ('0001', '2026-12-29T12:21:06.240Z');
INSERT INTO public.sluice_migrations VALUES ('0002', '2026-12-29T12:21:06.287Z');
INSERT INTO public.sluice_migrations_lock VALUES ('migration_lock', 0);
INSERT INTO public.sources VALUES (1, 'one', 'kueue', 'test', 1806364815, 14, 0, NULL);
INSERT INTO public.watches VALUES (1, 1806105600, 1806364800);
SELECT pg_catalog.setval('public.accounts_id_seq', 2, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 2, true);
SELECT pg_catalog.setval('public.sources_id_seq', 1, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_unique UNIQUE (source, digest);
ALTER TABLE ONLY public.days
    ADD CONSTRAINT days_key PRIMARY KEY (source, day, resource);
ALTER TABLE ONLY public.evictions
    ADD CONSTRAINT evictions_key PRIMARY KEY (job, at);
ALTER TABLE ONLY public.forecasts
    ADD CONSTRAINT forecasts_key PRIMARY KEY (uid, source);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_unique UNIQUE (uid, source);
ALTER TABLE ONLY public.periods
    ADD CONSTRAINT periods_key PRIMARY KEY (job, number);
ALTER TABLE ONLY public.queue_quotas
    ADD CONSTRAINT queue_quotas_key PRIMARY KEY (source, queue, since);
ALTER TABLE ONLY public.queue_samples
    ADD CONSTRAINT queue_samples_key PRIMARY KEY (source, queue, step, at);
ALTER TABLE ONLY public.queue_states
    ADD CONSTRAINT queue_states_key PRIMARY KEY (source, queue, since);
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT resources_key PRIMARY KEY (source, name);
ALTER TABLE ONLY public.sluice_migrations_lock
    ADD CONSTRAINT sluice_migrations_lock_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sluice_migrations
    ADD CONSTRAINT sluice_migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_unique UNIQUE (cluster, scheduler);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_key PRIMARY KEY (source, since);
CREATE INDEX evictions_at ON public.evictions USING btree (source, at);
CREATE INDEX forecasts_made ON public.forecasts USING btree (source, made_at);
CREATE INDEX jobs_deleted ON public.jobs USING btree (source, deleted_at);
CREATE INDEX periods_long ON public.periods USING btree (source, until, since) WHERE ((until - since) > 86400);
CREATE INDEX periods_until ON public.periods USING btree (source, until);
CREATE INDEX queue_samples_at ON public.queue_samples USING btree (source, step, at);
